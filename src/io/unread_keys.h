#pragma once

#include "io/scene_reader.h"
